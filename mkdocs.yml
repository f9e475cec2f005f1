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
  - Playing: [browser.md, opponent.md, rules.md, variants.md]
  - Studying: [studying.md, finding.md, diagrams.md]
  - Programming: [library.md, matches.md, engines.md, pcn.md]
  - Files of games: [formats.md, detection.md, xiangqi-files.md, archives.md, training.md]
  - Designing a game: [styles.md, style-examples.md, networks.md]
  - Reference: [command-line.md, commands.md, api.md, glossary.md, CHANGELOG.md]
  - Inside: [performance.md, architecture.md, kernel.md, CONTRIBUTING.md]
