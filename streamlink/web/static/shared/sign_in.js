// The form that asks for the server's token, and the button that forgets it.

import { byId } from "./dom.js";

// Mail and chat programs wrap a token in curly quotes or invisible marks. No token has those.
const WRAPPING = /^[^!-~]+|[^!-~]+$/g;

export function startSignIn(signedIn) {
  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    const token = byId("token").value.replace(WRAPPING, "");
    if (!/^[ -~]+$/.test(token)) {
      byId("token-problem").textContent = "A token has only ASCII letters, digits and signs. Copy it again.";
      return;
    }
    sessionStorage.setItem("token", token);
    byId("token-problem").textContent = "";
    byId("sign-in").reset();
    signedIn();
  });
  byId("sign-out").addEventListener("click", () => {
    sessionStorage.removeItem("token");
    location.reload(); // drops all that the page holds
  });
}

export function forgetRefusedToken() {
  sessionStorage.removeItem("token");
  byId("token-problem").textContent = "That token was refused.";
}
