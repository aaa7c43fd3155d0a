"""The bot as a long-running process: connecting, crowds, outages, its log and its checkup."""
