/app/schema: "2"
