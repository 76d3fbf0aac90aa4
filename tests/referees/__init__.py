"""Second opinions: plain, hard-coded referees that play in lockstep with tricklab.

A model wrote them from the written rules, before reading the kernel or the plugins, and they share
no code with either. Each is a generator that yields a question and is sent the answer.
"""
