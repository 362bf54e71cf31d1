"""The live pages. Each is a function from a viewer's TableView to fragments, and a template that lays them out."""
