"""The analyst's rulings on events, as the log holds them: by offsets into the documents."""
