"""Reading what referees type and the files that they bring. Nothing here knows a campaign."""
