"""Who is at the table and in the fight, and the GM's corrections."""
