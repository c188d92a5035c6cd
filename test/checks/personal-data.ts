import { type Cases, config } from "../support/cases.ts";

export default {
  "one card number, twice":
    "# Travel\n\nBook on the Visa card «4929 1735 0482 6616».\nHotels too: ‹4929-1735-0482-6616›.\n",
  "an address, where the configuration asks": {
    ...config("personal_data: [email]"),
    "a.md": "Write to «ines@duarte.pt» first.\n",
  },
  "a test card, an order number and an address": "Visa 4111 1111 1111 1111, order 4929173504826616, ines@duarte.pt.\n",
} satisfies Cases;
