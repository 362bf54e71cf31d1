"""What happens to one creature: hits, healing, effects, rolls and death."""
