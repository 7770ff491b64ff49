"""The plan of notebooks, its runner, the command line and the speed benchmark."""
