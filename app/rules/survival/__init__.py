"""The survival rules, S1 to S103 in docs/expedition.md. Pure: dice are passed in."""
