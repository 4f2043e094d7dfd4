"""What monstrous abilities do: defences, senses, natural attacks and ways of moving."""
