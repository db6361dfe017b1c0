ALTER TABLE "PaymentAttempt" ADD COLUMN "paymentMethodId" TEXT;
ALTER TABLE "PaymentAttempt" ADD COLUMN "customerId" TEXT;
ALTER TABLE "PaymentAttempt" ADD COLUMN "cardName" TEXT;
ALTER TABLE "PaymentAttempt" ADD COLUMN "declineCode" TEXT;
ALTER TABLE "PaymentAttempt" ADD COLUMN "retryAt" DATETIME;
ALTER TABLE "Payment" ADD COLUMN "awaitedPeriod" TEXT;

-- No earlier release wrote to it.
DROP TABLE "SavedCard";
CREATE TABLE "SavedCard" (
    "clientId" TEXT NOT NULL PRIMARY KEY,
    "paymentMethodId" TEXT NOT NULL,
    "customerId" TEXT NOT NULL,
    "livemode" BOOLEAN NOT NULL,
    "brand" TEXT NOT NULL,
    "lastDigits" TEXT NOT NULL,
    "expiryMonth" TEXT NOT NULL,
    "consentedBy" TEXT NOT NULL,
    "consentText" TEXT NOT NULL,
    "consentedAt" DATETIME NOT NULL,
    CONSTRAINT "SavedCard_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "CardSetup" (
    "checkoutSessionId" TEXT NOT NULL PRIMARY KEY,
    "createdAt" DATETIME NOT NULL,
    "finishedAt" DATETIME
);
CREATE INDEX "CardSetup_finishedAt_idx" ON "CardSetup"("finishedAt");

CREATE TABLE "DroppedCard" (
    "paymentMethodId" TEXT NOT NULL PRIMARY KEY,
    "livemode" BOOLEAN NOT NULL
);
