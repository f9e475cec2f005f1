"""Finding games in files, folders, compressed streams and archives."""
