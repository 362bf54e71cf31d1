"""What a GM brings to the table: monsters, prepared encounters and other tools' files."""
