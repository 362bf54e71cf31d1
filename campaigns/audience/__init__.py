"""The one place that decides what each viewer may know. Templates, the API and the socket see only what it returns."""
