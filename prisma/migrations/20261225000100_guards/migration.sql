-- Rules that the models cannot express. Rebuilding a table drops its triggers, so a migration
-- that does so must create them again.

CREATE TRIGGER "ledger_moves_lot" AFTER INSERT ON "LedgerEntry"
BEGIN
  UPDATE "Lot" SET
    "totalMinutes" = "totalMinutes" + NEW."totalDelta",
    "usedMinutes" = "usedMinutes" + NEW."usedDelta",
    "reservedMinutes" = "reservedMinutes" + NEW."reservedDelta"
  WHERE "id" = NEW."lotId";
END;

CREATE TRIGGER "ledger_never_changes" BEFORE UPDATE ON "LedgerEntry"
BEGIN
  SELECT RAISE(ABORT, 'The ledger is append-only');
END;

CREATE TRIGGER "ledger_never_shrinks" BEFORE DELETE ON "LedgerEntry"
BEGIN
  SELECT RAISE(ABORT, 'The ledger is append-only');
END;

CREATE TRIGGER "lot_starts_empty" BEFORE INSERT ON "Lot"
WHEN NEW."totalMinutes" <> 0 OR NEW."usedMinutes" <> 0 OR NEW."reservedMinutes" <> 0
BEGIN
  SELECT RAISE(ABORT, 'A lot gets its minutes from the ledger');
END;

CREATE TRIGGER "lot_follows_ledger"
BEFORE UPDATE OF "totalMinutes", "usedMinutes", "reservedMinutes" ON "Lot"
BEGIN
  SELECT RAISE(ABORT, 'A lot cannot go below zero')
  WHERE NEW."usedMinutes" < 0
    OR NEW."reservedMinutes" < 0
    OR NEW."usedMinutes" + NEW."reservedMinutes" > NEW."totalMinutes";

  SELECT RAISE(ABORT, 'A lot must equal the sum of its entries')
  WHERE (NEW."totalMinutes", NEW."usedMinutes", NEW."reservedMinutes") <> (
    SELECT total("totalDelta"), total("usedDelta"), total("reservedDelta")
    FROM "LedgerEntry" WHERE "lotId" = NEW."id"
  );
END;

CREATE TRIGGER "order_settles_once" BEFORE INSERT ON "Payment"
WHEN NEW."settlesOrder"
  AND EXISTS (SELECT 1 FROM "Payment" WHERE "orderId" = NEW."orderId" AND "settlesOrder")
BEGIN
  SELECT RAISE(ABORT, 'An order is settled by one payment');
END;
