ALTER TABLE "Event" ADD COLUMN "details" JSONB;
ALTER TABLE "Order" ADD COLUMN "wasOverdue" BOOLEAN NOT NULL DEFAULT false;

-- Nothing has ever written to these two.
DROP TABLE "WebhookDelivery";
DROP TABLE "WebhookEndpoint";

CREATE TABLE "WebhookEndpoint" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "types" JSONB NOT NULL,
    "secret" TEXT NOT NULL,
    "formerSecret" TEXT,
    "secretChangedAt" DATETIME,
    "lastEventId" INTEGER NOT NULL,
    "lastDeliveredAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    "disabledAt" DATETIME,
    "disabledReason" TEXT
);

CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "endpointId" TEXT NOT NULL,
    "eventId" INTEGER,
    "payload" JSONB NOT NULL,
    "summary" TEXT NOT NULL,
    "clientId" TEXT,
    "personId" TEXT,
    "leadId" TEXT,
    "ticketId" TEXT,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "createdAt" DATETIME NOT NULL,
    "nextAttemptAt" DATETIME NOT NULL,
    "deliveredAt" DATETIME,
    CONSTRAINT "WebhookDelivery_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "WebhookEndpoint" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "WebhookDelivery_leadId_fkey" FOREIGN KEY ("leadId") REFERENCES "Lead" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "WebhookDelivery_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "WebhookDelivery_endpointId_status_nextAttemptAt_idx" ON "WebhookDelivery"("endpointId", "status", "nextAttemptAt");
CREATE INDEX "WebhookDelivery_createdAt_idx" ON "WebhookDelivery"("createdAt");
CREATE INDEX "WebhookDelivery_leadId_idx" ON "WebhookDelivery"("leadId");
CREATE INDEX "WebhookDelivery_ticketId_idx" ON "WebhookDelivery"("ticketId");
CREATE UNIQUE INDEX "WebhookDelivery_endpointId_eventId_key" ON "WebhookDelivery"("endpointId", "eventId");
