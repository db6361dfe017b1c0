-- Trigram indexes that shortlist rows for the admin's search boxes. They hold no text, and Prisma
-- does not know them. Rebuilding a table drops its triggers, so create them again.

CREATE VIRTUAL TABLE "search_ticket"
USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='trigram');

CREATE TRIGGER "search_ticket_added" AFTER INSERT ON "Ticket"
BEGIN
  INSERT INTO "SearchKey" ("recordId") VALUES (NEW."id");
  INSERT INTO "search_ticket" (rowid, text)
  VALUES (last_insert_rowid(), NEW."subject");
END;

CREATE TRIGGER "search_ticket_changed"
AFTER UPDATE OF "subject" ON "Ticket"
BEGIN
  UPDATE "search_ticket" SET text = NEW."subject"
  WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = NEW."id");
END;

CREATE TRIGGER "search_ticket_removed" AFTER DELETE ON "Ticket"
BEGIN
  DELETE FROM "search_ticket" WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = OLD."id");
  DELETE FROM "SearchKey" WHERE "recordId" = OLD."id";
END;

CREATE VIRTUAL TABLE "search_mail"
USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='trigram');

CREATE TRIGGER "search_mail_added" AFTER INSERT ON "Mail"
BEGIN
  INSERT INTO "SearchKey" ("recordId") VALUES (NEW."id");
  INSERT INTO "search_mail" (rowid, text)
  VALUES (last_insert_rowid(), concat_ws(' ', NEW."recipient", NEW."subject"));
END;

CREATE TRIGGER "search_mail_changed"
AFTER UPDATE OF "recipient", "subject" ON "Mail"
BEGIN
  UPDATE "search_mail" SET text = concat_ws(' ', NEW."recipient", NEW."subject")
  WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = NEW."id");
END;

CREATE TRIGGER "search_mail_removed" AFTER DELETE ON "Mail"
BEGIN
  DELETE FROM "search_mail" WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = OLD."id");
  DELETE FROM "SearchKey" WHERE "recordId" = OLD."id";
END;

CREATE VIRTUAL TABLE "search_lead"
USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='trigram');

CREATE TRIGGER "search_lead_added" AFTER INSERT ON "Lead"
BEGIN
  INSERT INTO "SearchKey" ("recordId") VALUES (NEW."id");
  INSERT INTO "search_lead" (rowid, text)
  VALUES (last_insert_rowid(), concat_ws(' ', NEW."email", NEW."firstName", NEW."lastName", NEW."company", NEW."phone", NEW."specificService", NEW."message", NEW."notes"));
END;

CREATE TRIGGER "search_lead_changed"
AFTER UPDATE OF "email", "firstName", "lastName", "company", "phone", "specificService", "message", "notes" ON "Lead"
BEGIN
  UPDATE "search_lead" SET text = concat_ws(' ', NEW."email", NEW."firstName", NEW."lastName", NEW."company", NEW."phone", NEW."specificService", NEW."message", NEW."notes")
  WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = NEW."id");
END;

CREATE TRIGGER "search_lead_removed" AFTER DELETE ON "Lead"
BEGIN
  DELETE FROM "search_lead" WHERE rowid = (SELECT "id" FROM "SearchKey" WHERE "recordId" = OLD."id");
  DELETE FROM "SearchKey" WHERE "recordId" = OLD."id";
END;

-- An audit event's own id is an integer, and no event is ever deleted.
CREATE VIRTUAL TABLE "search_audit"
USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='trigram');

CREATE TRIGGER "search_audit_added" AFTER INSERT ON "AuditEvent"
BEGIN
  INSERT INTO "search_audit" (rowid, text) VALUES (NEW."id", concat_ws(' ', NEW."summary", NEW."actorLabel"));
END;

CREATE TRIGGER "search_audit_changed" AFTER UPDATE OF "summary", "actorLabel" ON "AuditEvent"
BEGIN
  UPDATE "search_audit" SET text = concat_ws(' ', NEW."summary", NEW."actorLabel") WHERE rowid = NEW."id";
END;
