// The page's end of the worker in which Python runs. It starts at the first request.

// In seconds. Python reports many times a second, unless it is inside one call of a built-in
// function, or has been told to stop and has not.
const LONGEST_SILENCE = 10;
const STUCK = "Your code did not return, and was stopped. Does a loop never end?";
const TOO_DEEP =
  "Your code went too many calls deep. A browser has room for only a few hundred nested calls if each passes " +
  "through a built-in function, such as sum or max. Use a loop, or the notebook.";

const python = {
  worker: null,
  queue: Promise.resolve(),

  // The reply to a request. `onProgress` hears how much of Python has loaded, up to 1.
  // Requests take turns, and the `signal` calls one off.
  ask(request, onProgress, signal) {
    const turn = this.queue.then(() => (signal.aborted ? { outputs: [] } : this.run(request, onProgress, signal)));
    this.queue = turn;
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    return Promise.race([stopped.then(() => ({ outputs: [{ note: "Stopped." }] })), turn]);
  },

  start() {
    this.worker = new Worker(new URL(`${PYTHON}/worker.js`, ROOT), { type: "module" });
    // If it fails while nothing is asked of it, the next request starts another.
    this.worker.onerror = () => this.stop();
    this.worker.onmessage = ({ data }) => "failure" in data && this.stop();
  },

  stop() {
    this.worker?.terminate();
    this.worker = null;
  },

  run(request, onProgress, signal) {
    return new Promise((resolve) => {
      let isLoaded = false;
      let silence = 0;
      // Counted in ticks, so that a laptop's sleep is not taken for silence.
      const timer = setInterval(() => isLoaded && ++silence > LONGEST_SILENCE && giveUp(STUCK), 1000);
      const finish = (reply) => {
        clearInterval(timer);
        signal.onabort = null;
        resolve(reply);
      };
      const end = (reply) => {
        this.stop();
        if (isLoaded) this.start(); // it loads while the reader mends the answer
        finish(reply);
      };
      const giveUp = (error) => end({ outputs: [{ error }] });
      const fail = (cause = "") => {
        const advice = "Python could not be loaded. Is the connection working? Press Check to try again.";
        if (/call stack size|too much recursion/i.test(cause)) giveUp(TOO_DEEP);
        else giveUp(`${isLoaded ? "Your code made Python itself fail." : advice}\n${cause}`.trim());
      };

      onProgress(0);
      if (!this.worker) this.start();
      this.worker.onerror = (event) => (event.preventDefault(), fail(event.message));
      this.worker.onmessage = ({ data }) => {
        silence = 0;
        if (data.loaded) onProgress(data.loaded);
        if (data.loaded === 1) isLoaded = true;
        if (data.isSpent) end(data.reply);
        else if (data.reply) finish(data.reply);
        if ("failure" in data) fail(data.failure);
      };
      signal.onabort = () => end({ outputs: [{ note: "Stopped." }] });
      this.worker.postMessage(request);
    });
  },
};
