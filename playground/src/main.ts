import logo from './pictures/logo.svg';
import { catalogue } from './scenes/catalogue';
import { readAddress } from './shell/address';
import { element } from './shell/dom';
import { showHome } from './shell/home-page';
import { showScene } from './shell/scene-page';

const tabs = Object.entries(catalogue).map(([name, { title }]) => element('a', { href: `#${name}` }, title));
const brand = element('a', { className: 'brand', href: '#' }, element('img', { src: logo, alt: '' }), 'Igra');
const main = element('main');
document.body.append(element('header', {}, brand, element('nav', { ariaLabel: 'Scenes' }, ...tabs)), main);

let page: AbortController | undefined;

function route(): void {
    page?.abort();
    page = new AbortController();
    const address = readAddress();
    const entry = Object.entries(catalogue).find(([name]) => name === address.scene)?.[1];
    document.title = entry ? `${entry.title} · Igra playground` : 'Igra playground';
    for (const tab of tabs) tab.ariaCurrent = tab.hash === `#${address.scene}` ? 'page' : null;
    tabs.find((tab) => tab.ariaCurrent)?.scrollIntoView({ block: 'nearest', inline: 'center' });
    if (entry) showScene(main, entry, address, page.signal);
    else showHome(main, address.scene, page.signal);
    scrollTo(0, 0);
}

addEventListener('hashchange', route);
// A file that is dropped where nothing takes it would replace the page.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
route();
