services:
  hexwing:
    build: .
    restart: unless-stopped
    environment:
      HEXWING_TOKEN: ${HEXWING_TOKEN:?put HEXWING_TOKEN=... in a file called .env}
    volumes:
      # The folder and not the file: SQLite keeps its write-ahead log beside the database.
      - data:/data
    logging:
      driver: local # Rotates, where the default grows without end.

volumes:
  data:
