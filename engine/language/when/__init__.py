"""The grammar of when to be reminded: words become terms, and terms become schedules."""
