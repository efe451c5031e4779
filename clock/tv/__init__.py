"""What the host puts on the screens: messages, the TV's look, pictures and the house rules."""
