/** Words of the starting texts that are true only of the agency they describe. The panel points them out. */
export const STARTING_CLAIMS = [
  ...["1994", "1990s", "dial tone", "dial-up", "North Carolina", "nationwide", "United States"],
  ...["30+", "30 years", "Thirty years", "Three decades", "500+", "500 projects", "99%", "24/7"],
  ...["6 PM EST", "18:00 EST", "Four disciplines", "Twenty", "Here are three", "CRM", "PyTorch"],
  ...["web development", "Responsive Web Design", "Technology Consulting", "neural network"],
];
