/app/mode: fast
