-- Hours for any service name this row, so that no lot's service is ever null.
INSERT INTO "Service" ("id", "name", "rateCents", "position", "isSold")
VALUES ('any', 'Any Service', 0, 0, false);
