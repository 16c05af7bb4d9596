"""The rating page, one module a tab. Each may refit an event: call them off the event loop."""
