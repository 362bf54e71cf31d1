"""The values that are stored and sent: sheets, creatures, tables, commands and events."""
