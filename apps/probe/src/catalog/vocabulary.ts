const words = (text: string): string[] => text.split(" ");

export const DOMAINS = [
  {
    name: "billing",
    description: "Invoices, payments and subscriptions.",
    nouns: words("invoice payment refund subscription coupon payout dispute quote receipt plan"),
  },
  {
    name: "crm",
    description: "Contacts, deals and campaigns.",
    nouns: words("contact deal lead account campaign meeting segment forecast referral contract"),
  },
  {
    name: "desk",
    description: "Support tickets and the help centre.",
    nouns: words("ticket comment macro article survey queue escalation attachment tag shift"),
  },
  {
    name: "forge",
    description: "Source code, builds and releases.",
    nouns: words("commit build release review runner artifact deployment milestone webhook label"),
  },
  {
    name: "stock",
    description: "Warehouses, orders and shipping.",
    nouns: words("order shipment product supplier warehouse pallet carrier return bundle lot"),
  },
] as const;

/** `%` stands for the thing that the tool acts on. */
export const ACTIONS = [
  { name: "get_%", readOnly: true, says: "Fetch one % by its id." },
  { name: "list_%s", readOnly: true, says: "List every % of an owner, newest first." },
  { name: "create_%", readOnly: false, says: "Add a new % and return it." },
  { name: "search_%s", readOnly: true, says: "Find each % that matches a text query." },
  { name: "update_%", readOnly: false, says: "Change some fields of an existing %." },
  { name: "delete_%", readOnly: false, says: "Remove one % for good." },
  { name: "count_%s", readOnly: true, says: "Say how many % records pass a filter." },
  { name: "assign_%", readOnly: false, says: "Hand one % to another team member." },
] as const;

export const QUALIFIERS = words(
  "draft archived shared scheduled external regional recurring pending imported flagged legacy trial",
);

export const FIELDS = words(
  "status priority currency locale region cursor limit sort title notes source channel team " +
    "category visibility timezone reference amount quantity version language format fields expand " +
    "since until assignee reason template parent",
);
export const FIELD_PREFIXES = words("default next previous min max billing target original");

export const CHOICES = words(
  "open closed paused active low normal high urgent daily weekly monthly internal public none all",
);

export const FIELD_NOTES = [
  "The $ to use for this %.",
  "Keep only a % whose $ matches.",
  "Overrides the workspace's $ when given.",
  "Leave $ out to keep what the % has now.",
  "The $, as shown on the %'s own page.",
];

export const REMARKS = [
  "The caller needs access to the workspace that holds the %.",
  "Times are ISO 8601, in UTC.",
  "An unknown id is an error, not an empty result.",
  "Changes may take a few seconds to show in searches.",
  "Amounts are whole numbers in the currency's smallest unit.",
  "Prefer this to paging through everything when the % is known.",
  "Custom fields come back under their display names.",
];
