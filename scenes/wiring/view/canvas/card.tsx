import { Handle, type NodeProps, Position } from '@xyflow/react'
import type { PortType } from 'bitstate/authoring'
import { kindNamed } from '../workbench.ts'
import { type Card, useBench, useLive } from './graph.ts'

function Port({
  name,
  port,
  type,
  isInput,
}: {
  name: string
  port: string
  type: PortType
  isInput: boolean
}) {
  const level = useLive((bench) => bench.level(name, port))
  return (
    <div className={`port ${type}`} data-level={level}>
      <Handle
        id={port}
        type={isInput ? 'target' : 'source'}
        position={isInput ? Position.Left : Position.Right}
        title={`${name}.${port}: ${type}`}
      />
      {port} {type === 'number' && <b>{level}</b>}
    </div>
  )
}

function Setting({ name, node, setting }: Card['data'] & { setting: string }) {
  const bench = useBench()
  const choices = kindNamed(node.kind).settings[setting]
  const value = String(node[setting])
  const common = { className: 'nodrag', 'aria-label': `${setting} of ${name}` }
  if (typeof choices !== 'number') {
    return (
      <select {...common} value={value} onChange={({ target }) => bench.set(name, setting, target.value)}>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    )
  }
  const commit = (input: HTMLInputElement) => {
    bench.set(name, setting, input.value === '' ? '' : input.valueAsNumber)
    input.value = String(bench.wiring.nodes[name][setting])
  }
  return (
    <>
      <input
        {...common}
        key={value}
        type="number"
        step="any"
        defaultValue={value}
        onBlur={({ currentTarget }) => commit(currentTarget)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
      {setting === 'ms' && 'ms'}
    </>
  )
}

/** A node: its name, its ports with their levels, and its settings. */
export function CardView({ data: { name, node }, deletable }: NodeProps<Card>) {
  const bench = useBench()
  const { inputs, outputs, settings } = kindNamed(node.kind)
  return (
    <div className={deletable ? 'part' : 'part fixed'}>
      <div className="title">
        <strong title={name}>{name}</strong>
        {name !== node.kind && <span>{node.kind}</span>}
        {deletable && (
          <button
            type="button"
            className="nodrag"
            aria-label={`Delete ${name}`}
            onClick={() => bench.remove([name], [])}
          >
            ×
          </button>
        )}
      </div>
      {Object.entries({ inputs, outputs }).map(([side, ports]) => (
        <div key={side} className={side}>
          {Object.entries(ports).map(([port, type]) => (
            <Port key={port} name={name} port={port} type={type} isInput={side === 'inputs'} />
          ))}
        </div>
      ))}
      <div className="settings">
        {Object.keys(settings).map((setting) => (
          <Setting key={setting} name={name} node={node} setting={setting} />
        ))}
      </div>
    </div>
  )
}
