site_name: crossboard
site_dir: build/site
strict: true
use_directory_urls: false
theme: readthedocs
hooks: [scripts/manual.py]
markdown_extensions:
  - toc:
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode
nav:
  - index.md
  - first-steps.md
  - A player: [playing.md, rules.md, variants.md, server.md]
  - A coach: [studying.md, finding.md, diagrams.md]
  - A programmer: [library.md, engines.md, pcn.md]
  - A researcher: [archives.md, training.md, formats.md, detection.md, xiangqi-files.md]
  - A game designer: [styles.md, networks.md]
  - Reference: [command-line.md, commands.md, api.md, glossary.md, CHANGELOG.md]
  - A contributor: [CONTRIBUTING.md, architecture.md, kernel.md, opponent.md, benchmarks.md]
