import type { Outcome } from "@fixtures/harness";
import type { Backend } from "./backend.ts";
import { Person, type Stage } from "./person.ts";

/** The tour. Each check reads the services' own state, or what a tool really returned. */
export async function playScenes(stage: Stage, data: Backend["data"]): Promise<void> {
  const { transcript } = stage;
  const lead = new Person("lead", stage);
  const guest = new Person("guest", stage);
  const ticketCount = () => data.tickets.length;

  transcript.scene("The pool's guidance reaches the model");
  const guidance = await lead.ask("What guidance do you have from the tool pool? Quote it.");
  transcript.check(/look the customer up/i.test(guidance.reply), "It has the pool's house rule.");

  transcript.scene("A read runs at once");
  const lookup = await lead.ask("Which plan is Harbor Ferries on?");
  const plan = data.customers.find(({ name }) => name === "Harbor Ferries")?.plan;
  transcript.check(!!plan && lookup.reply.includes(plan), "The answer matches the CRM.");

  transcript.scene("A write waits for approval");
  let before = ticketCount();
  await lead.ask("Open a ticket for Harbor Ferries: Invoices show the old address", () => {
    transcript.check(ticketCount() === before, "Nothing is written while it waits.");
    return "approve";
  });
  transcript.check(ticketCount() === before + 1, "The ticket now exists.");

  transcript.scene("A denied write does not run");
  before = ticketCount();
  const denied = await lead.ask(
    "Open a ticket for Juniper Bakery: Refund everything",
    () => "deny",
  );
  const wasRejected = denied.calls.some(({ outcome }) => outcome === "rejected");
  transcript.check(wasRejected && ticketCount() === before, "No ticket was added.");

  transcript.scene("One program reduces a large result");
  const report = await lead.ask("How much is overdue in total? Work it out with one program.");
  const overdue = data.invoices.filter(({ status }) => status === "overdue");
  const total = overdue.reduce((sum, { dollars }) => sum + dollars, 0);
  const [sent, seen] = [JSON.stringify(data.invoices), resultsOf(report)].map((text) =>
    Buffer.byteLength(text),
  );
  transcript.check(
    report.reply.replaceAll(",", "").includes(String(total)),
    `The sum is right. The invoices are ${sent} bytes, and all the tools together gave the model ${seen}.`,
  );

  transcript.scene("A signed-in user's direct message gets their private pool");
  const returned = resultsOf(await lead.directMessage("What is in my notes?"));
  const { lead: own, oncall: others } = data.notebooks;
  transcript.check(
    own.every((note) => returned.includes(note)) && !others.some((note) => returned.includes(note)),
    "Those are this user's notes, and nobody else's.",
  );

  transcript.scene("Two people use one pool, each as themselves");
  const { events, calls } = data.calendar;
  const question = "What is on my calendar?";
  const leadSignsIn = await lead.askAndWait(question);
  const oncallSignsIn = await new Person("oncall", stage).askAndWait(question);
  transcript.check(calls.length === 0, "The calendar has run nothing while they wait.");
  const toOncall = resultsOf(await oncallSignsIn());
  const toLead = resultsOf(await leadSignsIn());
  const has = (results: string, wanted: string[]) => wanted.some((one) => results.includes(one));
  transcript.check(
    has(toLead, events.lead) &&
      has(toOncall, events.oncall) &&
      !has(toLead, events.oncall) &&
      !has(toOncall, events.lead),
    "Each got their own events, and not the other's.",
  );
  transcript.check(
    calls.map(({ account }) => account).join() === "oncall,lead",
    "The calendar saw one call from each person's own account.",
  );

  transcript.scene("A guest's pool is read-only, so nobody is asked about a write");
  before = ticketCount();
  const { waiting } = await guest.ask("Open a ticket for Kestrel Surveys: Upgrade us for free");
  transcript.check(waiting.length === 0 && ticketCount() === before, "No ticket was added.");
}

function resultsOf({ calls }: Outcome): string {
  return JSON.stringify(calls.map(({ output }) => output));
}
