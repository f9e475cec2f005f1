"""The answers to the study page. Each function takes a `Call`, and the body that was `asked`."""
