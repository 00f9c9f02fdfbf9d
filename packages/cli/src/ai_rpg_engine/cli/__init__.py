"""The ai-rpg-engine command."""
