"""Playing through a Telegram bot: notices with buttons, typed turns, and posts for a group."""
