// Shows the file that the address names, and says whether the game has the keys. The game is in a
// frame, so it hears them, and the wheel, only while they are aimed at it.

const listings = [...document.querySelectorAll('section')];
const links = [...document.querySelectorAll('a')].filter((link) => link.closest('nav'));
const game = document.querySelector('iframe');

function showFile() {
    const shown = listings.find((listing) => `#${listing.dataset.file}` === location.hash) ?? listings[0];

    listings.forEach((listing) => (listing.hidden = listing !== shown));
    links.forEach((link) => link.setAttribute('aria-current', `${link.hash === `#${shown.dataset.file}`}`));
}

function showFocus() {
    document.body.classList.toggle('playing', document.activeElement === game);
}

// Back should leave the page, not step through its files.
for (const link of links) {
    link.addEventListener('click', (event) => {
        if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
            event.preventDefault();
            location.replace(link.href);
        }
    });
}

addEventListener('hashchange', showFile);
showFile();

if (game) {
    // The active element changes only after these events.
    addEventListener('blur', () => setTimeout(showFocus));
    addEventListener('focus', () => setTimeout(showFocus));
    game.focus({ preventScroll: true });
    showFocus();
}
