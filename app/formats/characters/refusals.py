from app.rules.words import N_, Wording


class BadCharacterFile(Wording):
    NOT_A_CHARACTER = N_(
        "This is not a character we can read. Use a savaged.us JSON export, "
        "a Foundry SWADE actor saved with Export Data, or a character exported from Cornerwise."
    )
    MAP_AS_CHARACTER = N_("This is a map or a picture, not a character. The GM adds maps on the Map tab.")
    CHARACTER_AS_MAP = N_("This is a character, not a map. Open a table, and choose the file on the Sheet tab.")
    SAVAGED_SAVE = N_("This is savaged.us's own save, which has no names in it. Use the site's JSON export instead.")
    OTHER_FOUNDRY_TYPE = N_("This Foundry file is of the type “{kind}”. Only a character or an NPC can be brought in.")
    OTHER_FOUNDRY_SYSTEM = N_("This Foundry actor is for another game. Only Savage Worlds (SWADE) actors can be read.")
    ITEMS_LEFT_OUT = N_("This actor's skills and gear are not in the file. In Foundry, use Export Data on the actor.")
    NEWER_EXPORT = N_("This character was exported by a newer Cornerwise. Ask the host to update this one.")
    BAD_CHARACTER_FIELD = N_("The character's field “{path}” is missing, of the wrong kind, or out of range.")
    TOO_MANY_CHARACTERS = N_("There are {count} characters in this file. Bring at most {limit} at a time.")
    TOO_MUCH_IN_FILE = N_("This file holds far more than characters do. Export one character, and try again.")
