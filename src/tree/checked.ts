// The compile-time checks of a tree's config. They mirror its shape, and ask nothing of what is spelt right.
import type { NodeKind, TreeConfig } from './types.ts'

/** The names that each table defines. */
export interface Names {
  action: string
  guard: string
  delay: string
  weight: string
  score: string
  tree: string
}

/** No name has the last type, so the error falls on the misspelt name and shows the valid ones. */
type OneOf<Given, Valid> = string extends Given
  ? unknown
  : Given extends Valid
    ? unknown
    : { mustBeOneOf: Valid }

type Named<Given, Valid> = Given extends string
  ? OneOf<Given, Valid>
  : Given extends { readonly type: infer Type extends string }
    ? { readonly [Key in keyof Given]: Key extends 'type' ? OneOf<Type, Valid> : unknown }
    : unknown

type Keys<N extends Names> = Record<'action' | 'start' | 'abort' | 'receive', N['action'] | 'raise'> &
  Record<'condition' | 'guard' | 'until' | 'when', N['guard'] | 'and' | 'or' | 'not'> &
  Record<'wait' | 'timeout' | 'cooldown', N['delay']> & {
    weight: N['weight']
    score: N['score']
    subtree: N['tree']
  }

type Plain = 'name' | 'description' | 'need' | 'waitFor' | 'repeat' | 'retry' | 'resume' | 'params'

type CheckedNode<Node, N extends Names> = Node extends readonly unknown[]
  ? number extends Node['length']
    ? unknown
    : { readonly [I in keyof Node]: CheckedNode<Node[I], N> }
  : {
      readonly [Key in keyof Node]: Key extends keyof Keys<N>
        ? Named<Node[Key], Keys<N>[Key]>
        : Key extends Plain
          ? unknown
          : Key extends NodeKind | 'child'
            ? CheckedNode<Node[Key], N>
            : OneOf<Key, NodeKind | 'child' | Plain | keyof Keys<N>>
    }

export type SubtreesOf<C> = C extends { readonly subtrees?: infer S } ? keyof NonNullable<S> & string : never

export type CheckedTree<C, N extends Names> = {
  readonly [Key in keyof C]: Key extends 'root'
    ? CheckedNode<C[Key], N>
    : Key extends 'subtrees'
      ? { readonly [Name in keyof C[Key]]: CheckedNode<C[Key][Name], N> }
      : OneOf<Key, keyof TreeConfig>
}
