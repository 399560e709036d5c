/flags/beta: on
