-- AlterTable
ALTER TABLE "ApiKey" ADD COLUMN "ending" TEXT NOT NULL DEFAULT '';
ALTER TABLE "ApiKey" ADD COLUMN "staffId" TEXT;

-- CreateTable
CREATE TABLE "ApiRequest" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "content" TEXT NOT NULL,
    "submissionKey" TEXT NOT NULL,
    "answer" JSONB,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "RecordChange" (
    "list" TEXT NOT NULL,
    "recordId" TEXT NOT NULL,
    "stamp" BIGINT NOT NULL,

    PRIMARY KEY ("list", "recordId")
) WITHOUT ROWID;

-- Nothing says when a record last changed, so each counts as changed now.
INSERT INTO "RecordChange" ("list", "recordId", "stamp")
SELECT "list", "id", CAST(strftime('%s', 'now') AS INTEGER) * 1000000 FROM (
    SELECT 'clients' AS "list", "id" FROM "Client"
    UNION ALL SELECT 'clients_with_money', "id" FROM "Client"
    UNION ALL SELECT 'time', "id" FROM "ConsultingSession" WHERE "status" = 'completed'
    UNION ALL SELECT 'invoices', "id" FROM "Order"
    UNION ALL SELECT 'payments', "id" FROM "Payment"
    UNION ALL SELECT 'tickets', "id" FROM "Ticket"
    UNION ALL SELECT 'replies', "id" FROM "TicketMessage"
    UNION ALL SELECT 'leads', "id" FROM "Lead"
);

-- CreateIndex
CREATE INDEX "RecordChange_list_stamp_recordId_idx" ON "RecordChange"("list", "stamp", "recordId");

-- CreateIndex
CREATE INDEX "ApiRequest_createdAt_idx" ON "ApiRequest"("createdAt");
