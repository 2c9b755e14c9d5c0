import type { Description } from '../../../components/subsystem.ts'
import type { Store } from '../../machine/run/store.ts'
import { getTimeScale } from '../../machine/run/time-scale.ts'
import { enteredAt } from '../../trace/cause.ts'
import { explain } from '../../trace/explain.ts'
import { type PendingMail, pendingMail } from '../../trace/pending.ts'
import { getTreeStatus, getTrees, type Tree } from '../../tree/index.ts'
import { subsystemsOf } from '../../world/subsystems.ts'
import { type Child, heading, html, note, patch, table } from '../dom/elements.ts'
import { countedText, secondsText, valueText, wholeText } from '../dom/format.ts'
import type { Panel, Session } from '../session/session.ts'
import { componentRows } from './components.ts'
import { entityLink, NOBODY_SELECTED } from './shared.ts'

const MAX_MAIL = 50
const MAX_NODES = 300

const indented = (depth: number, child: Child) =>
  html('span', { class: 'nested' }, html('i', {}, '  '.repeat(depth)), child)

function contextPart(session: Session, store: Store, eid: number): Child[] {
  const { context } = store
  if (context === null) return []
  const place = context.placeOfRow(store.rowOf(eid))
  const rows = context.fields.map((field) => {
    const value = context.read(place, field)
    const shown =
      field.kind === 'entity' && value !== 0 ? entityLink(session, value as number) : valueText(value)
    return [field.name, html('span', { class: 'field' }, shown)]
  })
  return [table(['Context', ''], rows, 'described context')]
}

function machinePart(session: Session, store: Store, eid: number): Child[] {
  const { world, sim } = session
  const rows = store.activeStates(eid).map((state) => {
    const why = () => {
      const [first] = explain(world, eid, { machine: store.machine, state: state.path }).steps
      if (first) session.ask(first.entry)
      else session.open('Why')
    }
    const seconds = (sim.tick - enteredAt(store, eid, state, false)) / sim.tickRate
    const label = `Why ${state.path || store.chart.id}?`
    return [
      indented(state.depth, state.key || store.chart.id),
      `for ${secondsText(seconds)}`,
      html('button', { class: 'link', 'aria-label': label, onclick: why }, 'why?'),
    ]
  })
  const onclick = () => {
    session.diagram = store.chart.id
    session.open('Machines')
  }
  const title = `Machine ${store.chart.id}${store.isFinished(eid) ? ' (finished)' : ''}`
  return [
    html('h2', {}, title, html('button', { class: 'link', onclick }, 'diagram')),
    table([], rows, 'states'),
    ...contextPart(session, store, eid),
  ]
}

function treePart({ world }: Session, tree: Tree, eid: number): Child[] {
  const depths: number[] = []
  const rows = tree.nodes.slice(0, MAX_NODES).map(({ path, label, parent }) => {
    const depth = parent < 0 ? 0 : depths[parent] + 1
    depths.push(depth)
    const status = getTreeStatus(world, eid, tree, path)
    return [indented(depth, html('span', { class: status }, label)), html('span', { class: status }, status)]
  })
  const more =
    tree.nodes.length > MAX_NODES &&
    note(`And ${countedText(tree.nodes.length - MAX_NODES, 'more node', 'more nodes')}.`)
  return [heading(`Tree ${tree.id}`), table([], rows, 'nodes'), more]
}

function dueText({ sim }: Session, { how, dueTick }: PendingMail): string {
  if (dueTick === Number.POSITIVE_INFINITY) return how === 'after' ? 'frozen' : 'deferred'
  return dueTick <= sim.tick ? 'due' : `in ${secondsText((dueTick - sim.tick) / sim.tickRate)}`
}

function mailPart(session: Session, title: string, mail: readonly PendingMail[]): Child[] {
  const rows = mail.slice(0, MAX_MAIL).map((item) => {
    const { event, timer, sender, data } = item
    return [
      event,
      timer
        ? `of ${timer.state || timer.machine}`
        : html(
            'span',
            {},
            sender !== 0 && 'from ',
            sender !== 0 && entityLink(session, sender),
            ` ${valueText(data)}`,
          ),
      dueText(session, item),
    ]
  })
  const more = mail.length > MAX_MAIL && note(`And ${wholeText(mail.length - MAX_MAIL)} more.`)
  return [heading(title), rows.length === 0 ? note('None.') : table([], rows, 'mail'), more]
}

/** What a subsystem, such as collision, holds for the entity. */
function descriptionPart(session: Session, { title, rows }: Description): Child[] {
  const cells = rows.map(({ label, value, entity }) => [
    label,
    html(
      'span',
      {},
      entity !== undefined && html('span', { class: 'field' }, entityLink(session, entity)),
      value !== undefined &&
        html('span', { class: 'field' }, typeof value === 'string' ? value : valueText(value)),
    ),
  ])
  return [heading(title), cells.length === 0 ? note('None.') : table([], cells, 'described')]
}

/** The selected entity's states, tree nodes, timers, mail and tracked components. */
export function createEntityPanel(session: Session): Panel {
  const { world, sim, rt } = session
  const element = html('div', { class: 'scroll' })
  function parts(eid: number): Child[][] {
    const mail = pendingMail(world, eid)
    const scale = getTimeScale(world, eid)
    const components = componentRows(session, eid)
    return [
      ...rt.stores.filter((store) => store.has(eid)).map((store) => machinePart(session, store, eid)),
      ...getTrees(world, eid).map((tree) => treePart(session, tree, eid)),
      mailPart(
        session,
        scale === 1 ? 'Timers' : `Timers, at time scale ${valueText(scale)}`,
        mail.filter(({ timer }) => timer !== null),
      ),
      mailPart(
        session,
        'Pending mail',
        mail.filter(({ timer }) => timer === null),
      ),
      ...subsystemsOf(sim)
        .flatMap((subsystem) => subsystem.describe?.(eid) ?? [])
        .map((description) => descriptionPart(session, description)),
      [
        heading('Components'),
        components.length === 0
          ? note('None that trackComponents names.')
          : table([], components, 'components'),
      ],
    ]
  }
  return {
    element,
    draw() {
      const eid = session.selected
      patch(element, eid === 0 ? [note(NOBODY_SELECTED)] : parts(eid).map((part) => html('div', {}, ...part)))
    },
  }
}
