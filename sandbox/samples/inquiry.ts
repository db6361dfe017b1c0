/** The least that the contact form accepts. */
export const INQUIRY = {
  firstName: "Test",
  lastName: "Visitor",
  email: "visitor@example.com",
  phone: "919-555-0142",
  serviceCategory: "web-development",
};
