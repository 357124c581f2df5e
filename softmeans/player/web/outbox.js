// Gestures on their way to Python. Streamlit passes on only a component's latest value, so each
// gesture is numbered, and stays in that value until a film says that Python has heard it.

const UNANSWERED = ["rest", "resume"]; // These bring no new film, and only the last one matters.

export class Outbox {
  sent = [];
  nextMove = null;
  last = 0;
  send; // takes the list to Python

  post(gesture) {
    // A drag goes one move at a time, so that Python is never more than one move behind.
    if (gesture.continues && this.awaits("move")) return void (this.nextMove = gesture);
    const gestures = [this.nextMove, gesture].filter(Boolean);
    this.nextMove = null;
    if (UNANSWERED.includes(gesture.kind)) {
      this.sent = this.sent.filter(({ kind }) => !UNANSWERED.includes(kind));
    }
    // By the clock, so that the numbers go on rising when a player is made anew.
    for (const one of gestures) {
      this.sent.push({ ...one, number: (this.last = Math.max(this.last + 1, Date.now())) });
    }
    this.send([...this.sent]);
  }

  heard(upTo) {
    this.sent = this.sent.filter(({ number }) => number > upTo);
    const { nextMove } = this;
    this.nextMove = null;
    if (nextMove) this.post(nextMove);
  }

  awaits(...kinds) {
    return this.sent.some(({ kind }) => kinds.includes(kind));
  }
}
