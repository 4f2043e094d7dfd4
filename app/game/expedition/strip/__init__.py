"""A party's fights. Their turns are those of `app.game.combat`; here they open, end, and turn into chases."""
