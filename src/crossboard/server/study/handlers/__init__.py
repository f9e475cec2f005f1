"""The handlers of the study page's requests. Each takes a `Call`, and the body that was `asked`."""
