"""Turn each verb and noun into a frame: a trigger with its filled slots."""
