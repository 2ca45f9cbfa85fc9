"""Everything that speaks Discord: the client, delivery, buttons and autocomplete."""
