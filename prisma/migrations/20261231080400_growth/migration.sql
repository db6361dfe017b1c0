-- The migrator adds the tallies of leads, of quotes and of each client's sessions, and their triggers.
DROP INDEX "Lead_sourcePath_status_idx";
DROP INDEX "Lead_campaign_campaignSource_campaignMedium_status_idx";

DROP INDEX "User_anonymisedAt_createdAt_idx";
CREATE INDEX "User_createdAt_anonymisedAt_idx" ON "User"("createdAt", "anonymisedAt");

DROP INDEX "Client_closedAt_createdAt_idx";
CREATE INDEX "Client_createdAt_closedAt_idx" ON "Client"("createdAt", "closedAt");
CREATE INDEX "Client_name_idx" ON "Client"("name");
CREATE INDEX "Client_taxRateId_idx" ON "Client"("taxRateId");

CREATE INDEX "ConsultingSession_clientId_finishedAt_idx" ON "ConsultingSession"("clientId", "finishedAt");

DROP INDEX "Order_quoteId_idx";
CREATE INDEX "Order_quoteId_status_idx" ON "Order"("quoteId", "status");

DROP INDEX "Quote_acceptedAt_idx";
CREATE INDEX "Quote_orderId_acceptedAt_withdrawnAt_replacedById_idx" ON "Quote"("orderId", "acceptedAt", "withdrawnAt", "replacedById");

CREATE VIRTUAL TABLE "search_line"
USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='trigram');

INSERT INTO "SearchBacklog" SELECT 'line', "id" FROM "OrderLine";
