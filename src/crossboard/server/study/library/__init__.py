"""The games of the open files: an index of them, searches, and writing one back."""
