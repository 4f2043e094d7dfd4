"""Other people's files in; archives in and out."""
