import { expect, test } from "vitest";
import { withoutSecrets } from "~/platform/log.server";

test.each([
  ["Invalid API Key: sk_live_51abc***xyz.", "Invalid API Key: [Redacted]."],
  ["signed with whsec_abc123", "signed with [Redacted]"],
  ["/set-password?token=a-b_C9&next=1", "/set-password?token=[Redacted]&next=1"],
  ["smtps://user:p%40ss@mail.example.com:465", "smtps://[Redacted]@mail.example.com:465"],
  ['{"hash":"$argon2id$v=19$m=19456,t=2,p=1$c2Fs+A$aGF/aA"}', '{"hash":"[Redacted]"}'],
  ["https://example.com/a@b and risk_test_plan", "https://example.com/a@b and risk_test_plan"],
])("the log shows %s without its secret", (line, logged) => {
  expect(withoutSecrets(line)).toBe(logged);
});
