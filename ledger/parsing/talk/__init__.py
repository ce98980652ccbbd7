"""Table talk: a second reader, which turns a line as people say it into a strict one."""
