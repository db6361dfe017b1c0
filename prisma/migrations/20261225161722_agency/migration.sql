ALTER TABLE "LinkToken" ADD COLUMN "newEmail" TEXT;
ALTER TABLE "Payment" ADD COLUMN "feeCents" INTEGER;
ALTER TABLE "Payment" ADD COLUMN "undoneAt" DATETIME;
ALTER TABLE "PaymentAttempt" ADD COLUMN "amountCents" INTEGER;
ALTER TABLE "PaymentAttempt" ADD COLUMN "paymentIntentId" TEXT;
ALTER TABLE "Refund" ADD COLUMN "creditNoteId" TEXT;

CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT NOT NULL,
    "firstName" TEXT NOT NULL,
    "lastName" TEXT NOT NULL,
    "clientId" TEXT,
    "clientRole" TEXT,
    "staffRole" TEXT,
    "tokenHash" TEXT,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Invitation_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "keyHash" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME
);

CREATE TABLE "TaxRate" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "rate" INTEGER NOT NULL,
    "secondName" TEXT,
    "secondRate" INTEGER,
    "archivedAt" DATETIME
);

CREATE TABLE "DiscountCode" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "code" TEXT NOT NULL,
    "percent" INTEGER,
    "amountCents" INTEGER,
    "services" JSONB,
    "startsOn" TEXT,
    "endsOn" TEXT,
    "maxUses" INTEGER,
    "maxUsesPerClient" INTEGER,
    "archivedAt" DATETIME
);

CREATE TABLE "Client" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT,
    "billingName" TEXT,
    "billingAddress" TEXT,
    "billingTaxId" TEXT,
    "termsDays" INTEGER,
    "taxTreatment" TEXT NOT NULL DEFAULT 'taxed',
    "taxRateId" TEXT,
    "consultantId" TEXT,
    "notes" TEXT,
    "stripeCustomerId" TEXT,
    "mergedIntoId" TEXT,
    "closedAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Client_taxRateId_fkey" FOREIGN KEY ("taxRateId") REFERENCES "TaxRate" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Client_consultantId_fkey" FOREIGN KEY ("consultantId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Client_mergedIntoId_fkey" FOREIGN KEY ("mergedIntoId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "InvoiceRecipient" (
    "clientId" TEXT NOT NULL,
    "email" TEXT NOT NULL,

    PRIMARY KEY ("clientId", "email"),
    CONSTRAINT "InvoiceRecipient_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "ClientRate" (
    "clientId" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "rateCents" INTEGER NOT NULL,

    PRIMARY KEY ("clientId", "service"),
    CONSTRAINT "ClientRate_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ClientRate_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Event" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "type" TEXT NOT NULL,
    "clientId" TEXT,
    "subjectId" TEXT,
    "createdAt" DATETIME NOT NULL
);

CREATE TABLE "WebhookEndpoint" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "types" JSONB,
    "lastEventId" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "disabledAt" DATETIME
);

CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "endpointId" TEXT NOT NULL,
    "eventId" INTEGER NOT NULL,
    "body" JSONB NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "nextAttemptAt" DATETIME,
    "deliveredAt" DATETIME,
    CONSTRAINT "WebhookDelivery_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "WebhookEndpoint" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "OrderLine" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "orderId" TEXT NOT NULL,
    "position" INTEGER NOT NULL DEFAULT 0,
    "kind" TEXT NOT NULL,
    "service" TEXT,
    "product" TEXT,
    "description" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL DEFAULT 0,
    "quantity" INTEGER NOT NULL DEFAULT 1000,
    "unitPriceCents" INTEGER NOT NULL,
    "netCents" INTEGER NOT NULL,
    "taxRateId" TEXT,
    CONSTRAINT "OrderLine_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "OrderLine_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "OrderLine_product_fkey" FOREIGN KEY ("product") REFERENCES "Product" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "OrderLine_taxRateId_fkey" FOREIGN KEY ("taxRateId") REFERENCES "TaxRate" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Quote" (
    "orderId" TEXT NOT NULL PRIMARY KEY,
    "expiresOn" TEXT NOT NULL,
    "replacedById" TEXT,
    "acceptedAt" DATETIME,
    "acceptedBy" TEXT,
    "declinedAt" DATETIME,
    CONSTRAINT "Quote_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "SavedCard" (
    "clientId" TEXT NOT NULL PRIMARY KEY,
    "paymentMethodId" TEXT NOT NULL,
    "brand" TEXT NOT NULL,
    "lastDigits" TEXT NOT NULL,
    "expiryMonth" TEXT NOT NULL,
    "consentedBy" TEXT NOT NULL,
    "consentText" TEXT NOT NULL,
    "consentedAt" DATETIME NOT NULL,
    CONSTRAINT "SavedCard_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "Retainer" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "service" TEXT,
    "feeCents" INTEGER NOT NULL,
    "minutes" INTEGER NOT NULL,
    "overageRateCents" INTEGER NOT NULL,
    "rolloverMonths" INTEGER NOT NULL DEFAULT 0,
    "rolloverCapMinutes" INTEGER,
    "method" TEXT NOT NULL DEFAULT 'invoice',
    "needsReview" BOOLEAN NOT NULL DEFAULT false,
    "nextTerms" JSONB,
    "startsOn" TEXT NOT NULL,
    "renewsOn" TEXT NOT NULL,
    "pausedFromOn" TEXT,
    "endsOn" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Retainer_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Retainer_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Calendar" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT,
    "weeklyHours" JSONB NOT NULL,
    "timeZone" TEXT,
    "meetingLink" TEXT,
    "feedSalt" TEXT,
    "isBookable" BOOLEAN NOT NULL DEFAULT true,
    CONSTRAINT "Calendar_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

CREATE TABLE "CalendarService" (
    "calendarId" TEXT NOT NULL,
    "service" TEXT NOT NULL,

    PRIMARY KEY ("calendarId", "service"),
    CONSTRAINT "CalendarService_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CalendarService_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "UncoveredWork" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "sessionId" TEXT NOT NULL,
    "fate" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "rateCents" INTEGER NOT NULL,
    "lineId" TEXT,
    CONSTRAINT "UncoveredWork_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "ConsultingSession" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "UncoveredWork_lineId_fkey" FOREIGN KEY ("lineId") REFERENCES "OrderLine" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "budgetMinutes" INTEGER,
    "warnedPercent" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL,
    "archivedAt" DATETIME,
    CONSTRAINT "Project_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "Fact" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" JSONB NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- Each user gets a client with the same id.
INSERT INTO "Client" ("id", "billingName", "billingAddress", "billingTaxId", "closedAt", "createdAt")
SELECT "id", "billingName", "billingAddress", "billingTaxId", "anonymisedAt", "createdAt" FROM "User";

-- Each order gets one line, with the same id.
INSERT INTO "OrderLine" (
  "id", "orderId", "kind", "service", "product", "description", "minutes", "unitPriceCents", "netCents"
)
SELECT
  "id", "id", iif("kind" = 'afterwards', 'work', 'hours'), "service",
  nullif("product", 'afterwards'), "productName", "minutes", "priceCents", "priceCents"
FROM "Order";

-- The one calendar leaves the settings and becomes the first owner's. Its salt keeps the feed's address.
INSERT INTO "Calendar" ("id", "userId", "weeklyHours", "meetingLink", "feedSalt") VALUES (
  'first',
  (SELECT "id" FROM "User" WHERE "isAdmin" ORDER BY "isDisabled", "createdAt", "id" LIMIT 1),
  coalesce(
    (SELECT "value" -> 'weeklyHours' FROM "Setting" WHERE "key" = 'scheduling'),
    json('[{"weekday":1,"fromMinute":540,"toMinute":1080},
      {"weekday":2,"fromMinute":540,"toMinute":1080},
      {"weekday":3,"fromMinute":540,"toMinute":1080},
      {"weekday":4,"fromMinute":540,"toMinute":1080},
      {"weekday":5,"fromMinute":540,"toMinute":1080}]')),
  (SELECT "value" ->> 'meetingLink' FROM "Setting" WHERE "key" = 'scheduling'),
  (SELECT "value" ->> 'salt' FROM "Setting" WHERE "key" = 'calendarFeed')
);
UPDATE "Setting" SET "value" = json_remove("value", '$.weeklyHours', '$.meetingLink')
WHERE "key" = 'scheduling';

INSERT INTO "Fact" ("key", "value", "updatedAt")
SELECT "key", "value", "updatedAt" FROM "Setting" WHERE "key" IN ('webhooks', 'lastRestore');
DELETE FROM "Setting" WHERE "key" IN ('calendarFeed', 'webhooks', 'lastRestore');

-- SQL cannot decode an xn-- domain, so the app is asked to at its next start.
INSERT INTO "Fact" ("key", "value", "updatedAt")
SELECT 'addressesToRespell', '{}', strftime('%Y-%m-%dT%H:%M:%f+00:00')
WHERE EXISTS (SELECT 1 FROM "User" WHERE "email" LIKE '%xn--%')
  OR EXISTS (SELECT 1 FROM "Lead" WHERE "email" LIKE '%xn--%');

DROP INDEX "AuditEvent_userId_id_idx";
ALTER TABLE "AuditEvent" RENAME COLUMN "userId" TO "clientId";
CREATE INDEX "AuditEvent_clientId_id_idx" ON "AuditEvent"("clientId", "id");

CREATE TABLE "new_BillingDocument" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "orderId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "series" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "seller" JSONB NOT NULL,
    "buyer" JSONB NOT NULL,
    "lines" JSONB NOT NULL,
    "taxes" JSONB,
    "totalCents" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "dueOn" TEXT,
    "poNumber" TEXT,
    "note" TEXT,
    "instructions" TEXT,
    "timeZone" TEXT NOT NULL DEFAULT 'America/New_York',
    "issuedAt" DATETIME NOT NULL,
    CONSTRAINT "BillingDocument_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_BillingDocument" (
  "buyer", "id", "instructions", "issuedAt", "kind", "number", "orderId", "seller", "series",
  "timeZone", "lines", "totalCents", "currency"
)
SELECT
  "old"."buyer", "old"."id", "old"."instructions", "old"."issuedAt", "old"."kind",
  "old"."number", "old"."orderId", "old"."seller", "old"."series", "old"."timeZone",
  json_array(json_object(
    'title', "Service"."name" || ' consulting', 'detail', "line"."description",
    'minutes', "line"."minutes", 'amountCents', "line"."netCents")),
  "line"."netCents",
  'usd'
FROM "BillingDocument" AS "old"
  LEFT JOIN "OrderLine" AS "line" ON "line"."id" = "old"."orderId"
  LEFT JOIN "Service" ON "Service"."id" = "line"."service";
DROP TABLE "BillingDocument";
ALTER TABLE "new_BillingDocument" RENAME TO "BillingDocument";
CREATE UNIQUE INDEX "BillingDocument_series_number_key" ON "BillingDocument"("series", "number");
CREATE UNIQUE INDEX "BillingDocument_orderId_kind_key" ON "BillingDocument"("orderId", "kind");

CREATE TABLE "new_BusyCalendar" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "calendarId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT,
    "content" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "refreshedAt" DATETIME NOT NULL,
    "attemptedAt" DATETIME NOT NULL,
    "lastError" TEXT,
    "readInZone" TEXT,
    "readAt" DATETIME,
    "warning" TEXT,
    "etag" TEXT,
    "lastModified" TEXT,
    "pendingClashes" TEXT,
    CONSTRAINT "BusyCalendar_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_BusyCalendar" (
  "attemptedAt", "content", "createdAt", "etag", "id", "lastError", "lastModified", "name",
  "pendingClashes", "readAt", "readInZone", "refreshedAt", "url", "warning", "calendarId"
)
SELECT
  "attemptedAt", "content", "createdAt", "etag", "id", "lastError", "lastModified", "name",
  "pendingClashes", "readAt", "readInZone", "refreshedAt", "url", "warning",
  'first'
FROM "BusyCalendar";
DROP TABLE "BusyCalendar";
ALTER TABLE "new_BusyCalendar" RENAME TO "BusyCalendar";

CREATE TABLE "new_CalendarBlock" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "calendarId" TEXT,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "startsAt" DATETIME NOT NULL,
    "endsAt" DATETIME NOT NULL,
    "leadId" TEXT,
    "heldUntil" DATETIME,
    CONSTRAINT "CalendarBlock_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CalendarBlock_leadId_fkey" FOREIGN KEY ("leadId") REFERENCES "Lead" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_CalendarBlock" (
  "endsAt", "id", "kind", "startsAt", "title", "calendarId"
)
SELECT
  "endsAt", "id", "kind", "startsAt", "title",
  'first'
FROM "CalendarBlock";
DROP TABLE "CalendarBlock";
ALTER TABLE "new_CalendarBlock" RENAME TO "CalendarBlock";
CREATE INDEX "CalendarBlock_endsAt_idx" ON "CalendarBlock"("endsAt");

CREATE TABLE "new_ConsultingSession" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "personId" TEXT,
    "staffId" TEXT,
    "kind" TEXT NOT NULL DEFAULT 'call',
    "projectId" TEXT,
    "ticketId" TEXT,
    "workedOn" TEXT,
    "service" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "billing" TEXT NOT NULL DEFAULT 'prepaid',
    "orderId" TEXT,
    "packageName" TEXT,
    "minutes" INTEGER NOT NULL,
    "priceCents" INTEGER NOT NULL,
    "usedMinutes" INTEGER,
    "usedCents" INTEGER,
    "note" TEXT,
    "isTest" BOOLEAN NOT NULL DEFAULT false,
    "isNoShow" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL,
    "finishedAt" DATETIME,
    "archivedAt" DATETIME,
    "calendarId" TEXT,
    "startsAt" DATETIME,
    "endsAt" DATETIME,
    "inviteSequence" INTEGER,
    "dayReminderAt" DATETIME,
    "hourReminderAt" DATETIME,
    "calendlyInviteeUri" TEXT,
    CONSTRAINT "ConsultingSession_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_personId_fkey" FOREIGN KEY ("personId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_staffId_fkey" FOREIGN KEY ("staffId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "ConsultingSession_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_ConsultingSession" (
  "archivedAt", "billing", "calendlyInviteeUri", "createdAt", "dayReminderAt", "endsAt",
  "finishedAt", "hourReminderAt", "id", "inviteSequence", "isNoShow", "isTest", "minutes",
  "note", "orderId", "packageName", "priceCents", "service", "startsAt", "status", "usedCents",
  "usedMinutes", "clientId", "personId", "kind", "calendarId", "staffId"
)
SELECT
  "archivedAt", "billing", "calendlyInviteeUri", "createdAt", "dayReminderAt", "endsAt",
  "finishedAt", "hourReminderAt", "id", "inviteSequence", "isNoShow", "isTest", "minutes",
  "note", "orderId", "packageName", "priceCents", "service", "startsAt", "status", "usedCents",
  "usedMinutes",
  "userId",
  "userId",
  iif("packageName" = 'Logged Work', 'desk', 'call'),
  iif("startsAt" IS NULL, NULL, 'first'),
  iif("startsAt" IS NOT NULL OR "status" IN ('confirmed', 'completed'),
    (SELECT "userId" FROM "Calendar"), NULL)
FROM "ConsultingSession";
DROP TABLE "ConsultingSession";
ALTER TABLE "new_ConsultingSession" RENAME TO "ConsultingSession";
CREATE UNIQUE INDEX "ConsultingSession_orderId_key" ON "ConsultingSession"("orderId");
CREATE UNIQUE INDEX "ConsultingSession_calendlyInviteeUri_key" ON "ConsultingSession"("calendlyInviteeUri");
CREATE INDEX "ConsultingSession_clientId_createdAt_idx" ON "ConsultingSession"("clientId", "createdAt");
CREATE INDEX "ConsultingSession_clientId_archivedAt_status_idx" ON "ConsultingSession"("clientId", "archivedAt", "status");
CREATE INDEX "ConsultingSession_status_startsAt_idx" ON "ConsultingSession"("status", "startsAt");
CREATE INDEX "ConsultingSession_startsAt_idx" ON "ConsultingSession"("startsAt");
CREATE INDEX "ConsultingSession_archivedAt_createdAt_idx" ON "ConsultingSession"("archivedAt", "createdAt");
CREATE INDEX "ConsultingSession_archivedAt_status_createdAt_idx" ON "ConsultingSession"("archivedAt", "status", "createdAt");
CREATE INDEX "ConsultingSession_archivedAt_finishedAt_status_clientId_idx" ON "ConsultingSession"("archivedAt", "finishedAt", "status", "clientId");
CREATE INDEX "ConsultingSession_archivedAt_clientId_finishedAt_idx" ON "ConsultingSession"("archivedAt", "clientId", "finishedAt");
CREATE INDEX "ConsultingSession_isTest_archivedAt_idx" ON "ConsultingSession"("isTest", "archivedAt");
CREATE INDEX "ConsultingSession_archivedAt_clientId_createdAt_status_idx" ON "ConsultingSession"("archivedAt", "clientId", "createdAt", "status");

CREATE TABLE "new_Lead" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "firstName" TEXT NOT NULL,
    "lastName" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "phone" TEXT NOT NULL,
    "company" TEXT,
    "serviceCategory" TEXT NOT NULL,
    "specificService" TEXT,
    "message" TEXT,
    "status" TEXT NOT NULL DEFAULT 'new',
    "notes" TEXT,
    "clientId" TEXT,
    "sourcePath" TEXT,
    "campaign" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Lead_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_Lead" (
  "company", "createdAt", "email", "firstName", "id", "lastName", "message", "notes", "phone",
  "serviceCategory", "specificService", "status"
)
SELECT
  "company", "createdAt", "email", "firstName", "id", "lastName", "message", "notes", "phone",
  "serviceCategory", "specificService", "status"
FROM "Lead";
DROP TABLE "Lead";
ALTER TABLE "new_Lead" RENAME TO "Lead";
CREATE INDEX "Lead_status_createdAt_idx" ON "Lead"("status", "createdAt");
CREATE INDEX "Lead_createdAt_idx" ON "Lead"("createdAt");

CREATE TABLE "new_LedgerEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "lotId" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sessionId" TEXT,
    "kind" TEXT NOT NULL,
    "totalDelta" INTEGER NOT NULL,
    "usedDelta" INTEGER NOT NULL,
    "reservedDelta" INTEGER NOT NULL,
    "pairId" TEXT,
    "actorId" TEXT,
    "actorLabel" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "LedgerEntry_lotId_fkey" FOREIGN KEY ("lotId") REFERENCES "Lot" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "LedgerEntry_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "LedgerEntry_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "ConsultingSession" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_LedgerEntry" (
  "actorId", "actorLabel", "createdAt", "id", "kind", "lotId", "reason", "reservedDelta",
  "sessionId", "totalDelta", "usedDelta", "clientId"
)
SELECT
  "actorId", "actorLabel", "createdAt", "id", "kind", "lotId", "reason", "reservedDelta",
  "sessionId", "totalDelta", "usedDelta",
  "userId"
FROM "LedgerEntry";
DROP TABLE "LedgerEntry";
ALTER TABLE "new_LedgerEntry" RENAME TO "LedgerEntry";
CREATE INDEX "LedgerEntry_lotId_idx" ON "LedgerEntry"("lotId");
CREATE INDEX "LedgerEntry_clientId_createdAt_idx" ON "LedgerEntry"("clientId", "createdAt");
CREATE INDEX "LedgerEntry_sessionId_idx" ON "LedgerEntry"("sessionId");
CREATE INDEX "LedgerEntry_kind_lotId_idx" ON "LedgerEntry"("kind", "lotId");

CREATE TABLE "new_Lot" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "orderId" TEXT,
    "lineId" TEXT,
    "label" TEXT NOT NULL,
    "totalMinutes" INTEGER NOT NULL DEFAULT 0,
    "usedMinutes" INTEGER NOT NULL DEFAULT 0,
    "reservedMinutes" INTEGER NOT NULL DEFAULT 0,
    "priceCents" INTEGER NOT NULL,
    "isTest" BOOLEAN NOT NULL DEFAULT false,
    "importKey" TEXT,
    "createdAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    "validFromOn" TEXT,
    "expiresAt" DATETIME,
    "expiryWarnedAt" DATETIME,
    "frozenAt" DATETIME,
    "voidedAt" DATETIME,
    CONSTRAINT "Lot_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Lot_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Lot_lineId_fkey" FOREIGN KEY ("lineId") REFERENCES "OrderLine" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Lot_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Lot" (
  "createdAt", "expiresAt", "expiryWarnedAt", "frozenAt", "id", "importKey", "isTest", "label",
  "lastUsedAt", "orderId", "priceCents", "reservedMinutes", "service", "source", "totalMinutes",
  "usedMinutes", "voidedAt", "clientId", "lineId"
)
SELECT
  "createdAt", "expiresAt", "expiryWarnedAt", "frozenAt", "id", "importKey", "isTest", "label",
  "lastUsedAt", "orderId", "priceCents", "reservedMinutes", "service", "source", "totalMinutes",
  "usedMinutes", "voidedAt",
  "userId",
  "orderId"
FROM "Lot";
DROP TABLE "Lot";
ALTER TABLE "new_Lot" RENAME TO "Lot";
CREATE UNIQUE INDEX "Lot_lineId_key" ON "Lot"("lineId");
CREATE UNIQUE INDEX "Lot_importKey_key" ON "Lot"("importKey");
CREATE INDEX "Lot_clientId_service_idx" ON "Lot"("clientId", "service");
CREATE INDEX "Lot_voidedAt_createdAt_idx" ON "Lot"("voidedAt", "createdAt");
CREATE INDEX "Lot_expiresAt_idx" ON "Lot"("expiresAt");
CREATE INDEX "Lot_orderId_idx" ON "Lot"("orderId");
CREATE INDEX "Lot_voidedAt_clientId_createdAt_isTest_totalMinutes_usedMinutes_idx" ON "Lot"("voidedAt", "clientId", "createdAt", "isTest", "totalMinutes", "usedMinutes");

CREATE TABLE "new_Order" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "personId" TEXT,
    "origin" TEXT NOT NULL,
    "priceCents" INTEGER NOT NULL,
    "taxCents" INTEGER NOT NULL DEFAULT 0,
    "currency" TEXT NOT NULL DEFAULT 'usd',
    "method" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'open',
    "isTest" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL,
    "paidAt" DATETIME,
    "cancelledAt" DATETIME,
    "dueOn" TEXT,
    "poNumber" TEXT,
    "note" TEXT,
    "linkSalt" TEXT,
    "sendsReminders" BOOLEAN NOT NULL DEFAULT false,
    "remindedAt" DATETIME,
    "discountCodeId" TEXT,
    "quoteId" TEXT,
    "retainerId" TEXT,
    "periodStartsOn" TEXT,
    CONSTRAINT "Order_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Order_personId_fkey" FOREIGN KEY ("personId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Order_discountCodeId_fkey" FOREIGN KEY ("discountCodeId") REFERENCES "DiscountCode" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Order_quoteId_fkey" FOREIGN KEY ("quoteId") REFERENCES "Quote" ("orderId") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Order_retainerId_fkey" FOREIGN KEY ("retainerId") REFERENCES "Retainer" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Order" (
  "cancelledAt", "createdAt", "id", "isTest", "method", "paidAt", "priceCents", "status",
  "clientId", "personId", "origin"
)
SELECT
  "cancelledAt", "createdAt", "id", "isTest", "method", "paidAt", "priceCents", "status",
  "userId",
  iif("kind" = 'afterwards', NULL, "userId"),
  iif("kind" = 'afterwards', 'session', 'shop')
FROM "Order";
DROP TABLE "Order";
ALTER TABLE "new_Order" RENAME TO "Order";
CREATE INDEX "Order_clientId_createdAt_idx" ON "Order"("clientId", "createdAt");
CREATE INDEX "Order_clientId_status_createdAt_idx" ON "Order"("clientId", "status", "createdAt");
CREATE INDEX "Order_status_createdAt_idx" ON "Order"("status", "createdAt");
CREATE INDEX "Order_createdAt_idx" ON "Order"("createdAt");
CREATE UNIQUE INDEX "Order_retainerId_periodStartsOn_key" ON "Order"("retainerId", "periodStartsOn");

CREATE TABLE "new_Ticket" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "assigneeId" TEXT,
    "subject" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "priority" TEXT NOT NULL DEFAULT 'medium',
    "status" TEXT NOT NULL DEFAULT 'open',
    "awaitsStaff" BOOLEAN NOT NULL DEFAULT true,
    "hasUnreadReply" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Ticket_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Ticket_personId_fkey" FOREIGN KEY ("personId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Ticket_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_Ticket" (
  "assigneeId", "awaitsStaff", "createdAt", "description", "hasUnreadReply", "id", "priority",
  "service", "status", "subject", "updatedAt", "clientId", "personId"
)
SELECT
  "assigneeId", "awaitsStaff", "createdAt", "description", "hasUnreadReply", "id", "priority",
  "service", "status", "subject", "updatedAt",
  "userId",
  "userId"
FROM "Ticket";
DROP TABLE "Ticket";
ALTER TABLE "new_Ticket" RENAME TO "Ticket";
CREATE INDEX "Ticket_clientId_updatedAt_idx" ON "Ticket"("clientId", "updatedAt");
CREATE INDEX "Ticket_status_createdAt_idx" ON "Ticket"("status", "createdAt");
CREATE INDEX "Ticket_awaitsStaff_createdAt_idx" ON "Ticket"("awaitsStaff", "createdAt");
CREATE INDEX "Ticket_priority_createdAt_idx" ON "Ticket"("priority", "createdAt");
CREATE INDEX "Ticket_assigneeId_idx" ON "Ticket"("assigneeId");
CREATE INDEX "Ticket_createdAt_idx" ON "Ticket"("createdAt");

CREATE TABLE "new_User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT NOT NULL,
    "firstName" TEXT NOT NULL,
    "lastName" TEXT NOT NULL,
    "phone" TEXT,
    "company" TEXT,
    "timeZone" TEXT,
    "clientId" TEXT NOT NULL,
    "clientRole" TEXT NOT NULL DEFAULT 'manager',
    "staffRole" TEXT,
    "isDisabled" BOOLEAN NOT NULL DEFAULT false,
    "emailVerifiedAt" DATETIME,
    "anonymisedAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "User_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_User" (
  "anonymisedAt", "company", "createdAt", "email", "emailVerifiedAt", "firstName", "id",
  "isDisabled", "lastName", "phone", "timeZone", "updatedAt", "clientId", "staffRole"
)
SELECT
  "anonymisedAt", "company", "createdAt", "email", "emailVerifiedAt", "firstName", "id",
  "isDisabled", "lastName", "phone", "timeZone", "updatedAt",
  "id",
  iif("isAdmin", 'owner', NULL)
FROM "User";
DROP TABLE "User";
ALTER TABLE "new_User" RENAME TO "User";
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");
CREATE INDEX "User_anonymisedAt_createdAt_idx" ON "User"("anonymisedAt", "createdAt");
CREATE INDEX "User_clientId_idx" ON "User"("clientId");
CREATE INDEX "User_staffRole_idx" ON "User"("staffRole");
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");
CREATE INDEX "Invitation_clientId_idx" ON "Invitation"("clientId");
CREATE INDEX "Invitation_email_idx" ON "Invitation"("email");
CREATE UNIQUE INDEX "ApiKey_keyHash_key" ON "ApiKey"("keyHash");
CREATE UNIQUE INDEX "DiscountCode_code_key" ON "DiscountCode"("code");
CREATE UNIQUE INDEX "Client_stripeCustomerId_key" ON "Client"("stripeCustomerId");
CREATE INDEX "Client_closedAt_createdAt_idx" ON "Client"("closedAt", "createdAt");
CREATE INDEX "Client_mergedIntoId_idx" ON "Client"("mergedIntoId");
CREATE INDEX "WebhookDelivery_nextAttemptAt_idx" ON "WebhookDelivery"("nextAttemptAt");
CREATE UNIQUE INDEX "WebhookDelivery_endpointId_eventId_key" ON "WebhookDelivery"("endpointId", "eventId");
CREATE UNIQUE INDEX "OrderLine_orderId_position_key" ON "OrderLine"("orderId", "position");
CREATE INDEX "Retainer_clientId_idx" ON "Retainer"("clientId");
CREATE INDEX "Retainer_renewsOn_idx" ON "Retainer"("renewsOn");
CREATE UNIQUE INDEX "Calendar_userId_key" ON "Calendar"("userId");
CREATE INDEX "UncoveredWork_sessionId_idx" ON "UncoveredWork"("sessionId");
CREATE INDEX "UncoveredWork_fate_sessionId_idx" ON "UncoveredWork"("fate", "sessionId");
CREATE INDEX "UncoveredWork_lineId_idx" ON "UncoveredWork"("lineId");
CREATE UNIQUE INDEX "Project_clientId_name_key" ON "Project"("clientId", "name");
