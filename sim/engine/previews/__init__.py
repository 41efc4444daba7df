"""What a command would do, asked of the rules' own code. Nothing here changes a game or draws from its dice."""
