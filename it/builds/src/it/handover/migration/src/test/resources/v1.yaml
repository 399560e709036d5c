/app/schema: "1"
