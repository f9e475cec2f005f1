"""Study in the browser: the open files, editing their games, the engine, and saving."""
