"""Tables, fits and films for the pages: remembered, and shown as they progress."""
